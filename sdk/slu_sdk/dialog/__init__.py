"""What lasts from one turn to the next."""

TIMEOUT = 120.0  # idle seconds
