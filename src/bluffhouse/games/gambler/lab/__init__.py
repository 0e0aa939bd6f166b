"""What the arena and the balance report count in Gambler × Gamble!"""
