"""Club nights: when the club meets, who is coming, and which battles are played at which table."""
