"""Games played without a store or a screen: cases, bots and the balance bench."""
