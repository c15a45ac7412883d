-- Stores the controls as the ledger had them at a time, unless a later reading is there already.
--
-- KEYS[1]  a hash {readAt, digest, controls}
-- ARGV     when the reading began, a digest of it, the controls as JSON

local stored = redis.call('HMGET', KEYS[1], 'readAt', 'digest')
local lead = tonumber(stored[1] or 0) - tonumber(ARGV[1])
-- A reading from much later can only mean that the ledger's clock was set back.
if lead > 0 and lead < 5000 then return end
if stored[2] == ARGV[2] then
  redis.call('HSET', KEYS[1], 'readAt', ARGV[1])
else
  redis.call('HSET', KEYS[1], 'readAt', ARGV[1], 'digest', ARGV[2], 'controls', ARGV[3])
end
