# A murmuration. No bird leads, and none knows a route:
# each heeds only its 8 nearest neighbours.
# Change a number, press Apply, and see what it was for.
# Lengths are in metres. A push is an acceleration, in m/s².

falcons = slider(1, 0, 4, 1)
copying = slider(1, 0, 2)

up = vector(0, 1, 0)
cruise = 10.5  # metres a second

@species(look="starling", speed=cruise, sight=10)
def starling(me):
    if me.age == 0:
        take_off(me)
        return

    # 1. Fly as the neighbours do.
    usual = mean(other.velocity - me.velocity for other in nearest(8))
    push = 8 * copying * usual

    dice = random()
    alertness = count_starling / 3000
    for other in nearest(8):
        # 2. Keep clear, with more room ahead than to the sides.
        ahead = along(other.offset, me.forward)
        gap = length(other.offset - 0.31 * ahead)
        push -= 7 * max(0, 1 - gap / 2) * unit(other.offset)

        # 3. Copy a turn that is newer than mine. In a small flock I am
        # slow to notice it, so that the flock bends as it spreads.
        noticed = dice < copying * (alertness + other.turn_age)
        if noticed and other.turn_age < me.turn_age:
            me.turn = other.turn
            me.turn_age = other.turn_age

        # 4. Copy a fresher alarm, a moment late, and roll.
        # That delay is what makes the dark bands travel.
        fresher = other.alarm > me.alarm + 1.25
        if fresher and copying * other.roll_age > 0.09:
            me.alarm = other.alarm
            me.roll_age = 0

    # 5. The older my turn, the likelier I am to start my own:
    # any way at all, but rather homewards if I am far out.
    # The roost is in the middle of the world.
    if random() < (me.turn_age / 9.5) ** 8 * dt:
        wish = random_direction() + 0.05 * (middle - limit(middle, 60))
        me.turn = unit(across(wish, me.forward))
        me.turn_age = random() * dt
    # A large flock turns more gently, or its turns would tear it.
    bulk = clamp((count_starling / 2000) ** 0.4, 1, 1.8)
    push += 8 / bulk * across(me.turn, me.forward)

    # 6. Close up. Nobody sees the whole flock, but each passes
    # on a rumour of where the crowd is. The pull is strongest
    # from above and below, which makes the flock a thin sheet.
    me.crowd = 0.995 * mean(other.offset + other.crowd for other in nearest(8))
    push += limit(0.16 * me.crowd + 1.5 * me.crowd.y * up, 4)

    # 7. Keep my speed, and stay near the roost's height.
    push += (cruise - me.speed) * me.forward
    push += 0.2 * (middle.y - clamp(middle.y, -10, 10)) * up

    # 8. Get out of a falcon's way, and of your finger's.
    for hunter in nearest(1, falcon, within=11):
        push += flee(me, hunter.distance / 11, across(hunter.offset, hunter.forward))
    if pressed:
        push += flee(me, length(pointer) / 16, pointer)

    # 9. Move, a little unsteadily, and let time pass.
    me.velocity += (push + 20 * random_direction()) * dt
    me.turn_age += dt
    me.roll_age += dt
    me.alarm = max(0, me.alarm - dt)

    # For the picture only: lean into turns. In an alarm,
    # roll on to one side for half a second, and back.
    me.lean += (leaning(me, push) - me.lean) * dt / 0.2
    flick = max(0, 16 * me.roll_age * (0.5 - me.roll_age))
    me.roll = me.lean + (1.5 - me.lean) * flick * min(1, me.alarm / 6)

@species(count=falcons, look="falcon", speed=22, sight=50)
def falcon(me):
    rank = me.id - count_starling
    if me.age == 0:
        me.position += middle + vector(34, 18, 12 * rank)
        me.velocity = vector(-16, -10, 0)
        return

    # It attacks for 5 seconds, and then climbs for 6.
    attacks = (me.age + 4 * rank) % 11 < 5
    aim = middle
    for prey in nearest(1, starling):
        if attacks:
            aim = prey.offset + 0.5 * prey.velocity
        else:
            aim = prey.offset + prey.crowd + 22 * up
    speed = 22 if attacks else 15
    push = limit(3 * (speed * unit(aim) - me.velocity), 18)
    me.velocity += push * dt
    me.roll += (2 * leaning(me, push) - me.roll) * dt / 0.2

# The part of a vector that lies along a direction, and the rest.
def along(v, way):
    return dot(v, way) * way

def across(v, way):
    return v - along(v, way)

# In radians, to lift the wing on the outside of the turn.
def leaning(me, push):
    return clamp(-dot(push, left(me.forward)) / 20, -0.6, 0.6)

# `away` is 0 when danger is upon me, and 1 when I first notice it.
def flee(me, away, danger):
    if away < 1 and me.alarm < 10.75:
        me.alarm = 12
        me.roll_age = 0
    return -18 * max(0, 1 - away) * unit(danger)

# Start somewhere in a twisted sheet, in the middle of a turn.
def take_off(me):
    size = (0.06 * count_starling) ** (1 / 3)
    spot = random_direction() * max(random(), random(), random())
    bend = 2.6 * spot.x * (0.85 - spot.x ** 2)
    twist = 1.5 * spot.x * spot.z
    place = vector(5.4 * spot.x, spot.y + bend + twist, 2.8 * spot.z)
    me.position += middle + size * place
    me.turn = 0.5 * left(me.forward)
    me.turn_age = 3
