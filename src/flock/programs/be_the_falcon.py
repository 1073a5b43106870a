# You are the falcon, and have one minute. Birds in a crowd warn
# each other, so split the flock and go for the stragglers.

flock_size = 200

@species(count=flock_size, speed=7, sight=5, view=300)
def birds(me):
    for other in neighbours(within=1.2):
        steer(-unit(other.offset) / 2, "separation")
    steer(mean(other.forward for other in neighbours()) / 2, "alignment")
    steer(mean(other.offset for other in neighbours()) / 8, "cohesion")
    steer(middle / 200, "stay")

    eyes = min(len(neighbours()), 10)
    for hunter in nearest(1, falcon, within=9):
        if hunter.distance < 3 + eyes / 2:
            steer(-1.5 * unit(hunter.offset), "flee")
        if hunter.distance < 1:
            die()

@species(count=1, look="falcon", speed=10, agility=4)
def falcon(me):
    steer(unit(pointer), "you")
    measure("score", flock_size - count_birds)
    measure("time left", max(0, 60 - time - dt))
    if time > 60 - 1.5 * dt or count_birds == 0:
        finish()
