"""The appliance: referee, journal, panel, page and command line."""
