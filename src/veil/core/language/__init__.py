"""The one language of conditions, amounts and triggers. It is data, with a closed vocabulary."""
