# Fish keep to their school, until a shark comes near.

gap = slider(1.2, 0.1, 4)
fear = slider(1, 0, 2)

@species(count=300, look="fish", colour="blue", speed=6, sight=4, view=270)
def fish(me):
    for other in neighbours(within=gap):
        steer(-unit(other.offset) / 2, "separation")
    steer(mean(other.forward for other in neighbours()) / 2, "alignment")
    steer(mean(other.offset for other in neighbours()) / 10, "cohesion")

    me.colour = "blue"
    for shark in nearest(1, sharks, within=6):
        steer(-fear * unit(shark.offset), "flee")
        me.colour = "orange"
    measure("in danger", len(nearest(1, sharks, within=3)))

@species(count=2, look="shark", speed=7, sight=30, agility=2)
def sharks(me):
    for prey in nearest(1, fish):
        steer(unit(prey.offset), "chase")
    for rival in neighbours(within=8):
        steer(-unit(rival.offset), "make room")
