"""The archive: an SQL database that is written behind Redis, and that reads fall through to.

Only `documents` and `errors` may be imported by a node with no archive. The rest need SQLAlchemy.
"""
