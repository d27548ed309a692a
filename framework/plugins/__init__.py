"""The features, one in each folder. Any of them can be removed, with those that name it in `REQUIRES`."""
