"""Internal: exact odds, the simulator and the playtest report."""
