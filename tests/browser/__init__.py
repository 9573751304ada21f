"""The demo in Chromium. It is no part of `make test`: run `make browser`."""
