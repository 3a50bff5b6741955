"""From the lessons to a class: editions, slides, plans, homework and progress."""
