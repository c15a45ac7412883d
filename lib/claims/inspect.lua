-- Reads how a segment stands, for the reconciler and the audit.
--
-- Returns  JSON {ready, synced, figures, backlog, oldest?, queued, items}; `oldest` is the first entry's id

local state = redis.call('HMGET', STATE, 'ready', 'synced', 'figures', 'items')
local backlog = redis.call('XLEN', STREAM)
local first = redis.call('XRANGE', STREAM, '-', '+', 'COUNT', 1)[1]
return cjson.encode({
  ready = state[1] and redis.call('EXISTS', STREAM) == 1 and backlog >= getQueued().count,
  synced = tonumber(state[2] or 0),
  figures = tonumber(state[3] or 0),
  backlog = backlog,
  oldest = first and first[1],
  queued = getQueued().units,
  items = decode(state[4], {}),
})
