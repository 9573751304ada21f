"""How things stand in each of the three supplements, for cards, reports and the tracker."""
