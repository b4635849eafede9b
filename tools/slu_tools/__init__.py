"""The `slu` command and what it runs."""
