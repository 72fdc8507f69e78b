"""What only the umpire does: edits, news, letters and cases."""
