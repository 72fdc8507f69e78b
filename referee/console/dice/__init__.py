"""The club's favourite rolls, custom dice and tables."""
