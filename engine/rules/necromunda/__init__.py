"""What every Necromunda campaign shares: fighters, battles, trade, territories and rosters."""
