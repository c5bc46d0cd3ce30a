"""What a view is and how it changes. Nothing here knows a particular page, or Flask."""
