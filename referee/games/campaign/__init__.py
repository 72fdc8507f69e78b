"""The open campaign: a map campaign with hidden movement, under the club's own rules."""
