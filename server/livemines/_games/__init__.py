"""A live game, its moves and its spectators. It imports no subject."""
