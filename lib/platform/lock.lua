-- Takes a lock, or renews it if this token has it already.
-- KEYS: the lock. ARGV: token, milliseconds to keep it. Result: 1 if the token has the lock, else 0.
if redis.call('SET', KEYS[1], ARGV[1], 'NX', 'PX', ARGV[2]) then return 1 end
return redis.call('GET', KEYS[1]) == ARGV[1] and redis.call('PEXPIRE', KEYS[1], ARGV[2]) or 0
