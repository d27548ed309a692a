"""Everything that talks to the site. Only `client` imports aocd, and a cached run imports nothing from here."""
