"""Between battles: income, the Doc, Recovery, captives and advances."""
