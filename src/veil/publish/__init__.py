"""A finished game as files to hand out."""

# Any other pip would look for a package of that name, which is not this one.
NO_EXTRA = "it needs the publish extra: with the pip that installed Veil, install 'veil[publish]'"
