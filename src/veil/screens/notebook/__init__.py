"""The notebook on a screen: its prose, its pictures, and what it puts on the stage."""
