"""How a soul with no player chooses what to do. It knows no tool and no stat by name."""
