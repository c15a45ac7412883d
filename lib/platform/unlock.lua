-- Frees a lock, unless it has expired and gone to someone else.
-- KEYS: the lock. ARGV: token. Result: 1 if it was freed, else 0.
return redis.call('GET', KEYS[1]) == ARGV[1] and redis.call('DEL', KEYS[1]) or 0
