"""Gateway to Hell: a break-out through an ash gate."""
