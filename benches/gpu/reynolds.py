@species(sight=5, view=270, speed=6)
def bird(me):
    apart = sum(-other.offset / other.distance ** 2 for other in neighbours() if other.distance < 2)
    along = mean(other.velocity - me.velocity for other in neighbours())
    together = mean(other.offset for other in neighbours())
    me.velocity = 6 * unit(me.velocity + (4 * apart + along + together / 2) * dt)
