"""What outlives a game: boards, precedents, campaigns, exports and backups."""
