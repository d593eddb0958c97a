"""The coach. It reasons from what a player sees, and never trusts a flag."""
