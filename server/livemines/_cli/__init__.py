"""The `livemines` command: one module per subcommand."""
