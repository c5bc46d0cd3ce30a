"""The same two views as Explore, built the usual way on other stacks."""
