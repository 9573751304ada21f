"""Steps, decisions, lanes and turns: the machinery that any rule runs on."""
