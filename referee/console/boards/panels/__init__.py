"""What each of the editor's tools shows beside the plan."""
