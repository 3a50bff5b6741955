"""What only reads the files that versions 0.1 and 0.2 saved."""

# A saved plan may name a heading that has changed: lesson → that heading → its sections today.
RENAMED = {
    "12": {
        "three blank pages": ["Part 1: four blank pages"],
        "fresh numbers": ["Part 1: fresh numbers", "Part 3: a table and a report"],
        "find the mistake": ["Part 1: find the mistake"],
        "all the formulas": [f"Part {part}: the formulas" for part in (1, 2, 3)],
        "optional: five failures, quickly": ["Part 2: five failures"],
    }
}
