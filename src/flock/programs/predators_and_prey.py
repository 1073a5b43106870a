# Many fish feed many sharks, who leave few fish, so the
# sharks starve, and the fish come back.

births = slider(0.3, 0, 1)        # for each fish, each second
hunger = slider(0.25, 0.05, 1)    # a shark's chance of dying, each second

@species(count=500, look="fish", speed=3, most=3000)
def fish(me):
    steer(random_direction(), "wander")
    if random() < births * dt:
        hatch()
    # The last few of each kind hide, so that the cycle can go on.
    if neighbours(sharks, within=0.6) and count_fish > 50:
        die()

@species(count=100, look="shark", speed=5)
def sharks(me):
    steer(random_direction(), "wander")
    for meal in neighbours(fish, within=0.6):
        if random() < 0.25:
            hatch()
    if random() < hunger * dt and count_sharks > 10:
        die()
