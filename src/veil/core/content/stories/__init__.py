"""What a pack tells: scenes, journeys, encounters and pages, its book and its goals."""
