from numbers import Integral


def checked_threads(threads: object) -> int:
    if not isinstance(threads, Integral) or not 0 <= int(threads) <= 1024:
        raise ValueError("threads takes a whole number from 0, for all cores, to 1024")
    return int(threads)
