"""The plots of Explore and Compare, built the usual way on other stacks."""
