-- Gives a worker the next batch of the stream. A segment has one batch out at a time, so claims reach the ledger in
-- the order in which they were admitted; a batch that has been out too long is taken over.
--
-- ARGV     consumer, most entries, milliseconds after which a batch is taken over
-- Returns  id and JSON of each entry, in one flat list

if redis.call('XLEN', STREAM) == 0 then return {} end

local messages
if redis.call('XPENDING', STREAM, GROUP)[1] > 0 then
  messages = redis.call('XAUTOCLAIM', STREAM, GROUP, ARGV[1], ARGV[3], 0, 'COUNT', ARGV[2])[2]
else
  local read = redis.call('XREADGROUP', 'GROUP', GROUP, ARGV[1], 'COUNT', ARGV[2], 'STREAMS', STREAM, '>')
  messages = read and read[1][2] or {}
end

local batch = {}
for _, message in ipairs(messages) do
  batch[#batch + 1] = message[1]
  batch[#batch + 1] = message[2][2]
end
return batch
