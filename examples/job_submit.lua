-- Optional companion to hpcbudget's allocations; docs/allocations.md has the steps to install it.
--  * -p sla-prio and -p burst2x, burst3x, ... choose the account's level.
--  * A job that could never fit its group's limit is told so when it is submitted.
-- If anything here fails, the job goes in as it was submitted.

local LEVELS = "/opt/slurm/hpcbudget/levels"
local PARTITION = nil -- where jobs that name a level run; nil is the default partition, or the account's own
local REQUIRE_CORES = false -- refuse jobs that do not say how many cores they need

-- The account's CPU limit, and its levels by factor. Nothing if hpcbudget does not enforce it.
local function limits_of(account)
  local file = io.open(LEVELS)
  if not file then return nil end
  local found
  for line in file:lines() do
    local name, cpus, rest = line:match("^(%S+) (%S+)(.*)$")
    if name == account then
      found = { cpus = tonumber(cpus), levels = {} }
      for factor, qos, cap in rest:gmatch("(%d+):([^:%s]+):(%d+)") do
        found.levels[tonumber(factor)] = { qos = qos, cap = tonumber(cap) }
      end
      break
    end
  end
  file:close()
  return found
end

local function lists(accounts, account)
  return ("," .. (accounts or ""):lower() .. ","):find("," .. account .. ",", 1, true) ~= nil
end

-- The default partition if it admits the account, else the only one that names it, else the only one that admits it.
-- Slurm has already left out those that the user's groups cannot use.
local function partition_for(account, partitions)
  local own, open = {}, {}
  for name, partition in pairs(partitions) do
    local allowed = partition.allow_accounts
    local named = lists(allowed, account)
    if named or ((allowed == nil or allowed:upper() == "ALL") and not lists(partition.deny_accounts, account)) then
      if partition.flag_default == 1 then return name end
      table.insert(named and own or open, name)
    end
  end
  local choices = #own > 0 and own or open
  if #choices == 1 then return choices[1] end
end

local function states_cores(job)
  return job.num_tasks ~= slurm.NO_VAL or job.cpus_per_task ~= slurm.NO_VAL16 or job.ntasks_per_node ~= slurm.NO_VAL16
end

local function warn_if_too_wide(job, account, limits)
  local cap, what = limits.cpus, "limit"
  for factor, level in pairs(limits.levels) do
    if (job.qos == level.qos or (job.qos == nil and factor == 1)) and (cap == nil or level.cap < cap) then
      cap, what = level.cap, "level " .. level.qos
    end
  end
  if cap and job.min_cpus ~= slurm.NO_VAL and job.min_cpus > cap then
    -- Slurm passes numbers as floats, which Lua 5.3 and later would print as 6.0.
    slurm.log_user("%s", string.format("This job needs %d CPUs, and %s's %s is %d. It cannot start unless that rises; see mybalance.",
      job.min_cpus, account, what, cap))
  end
end

local function check(job, partitions)
  if REQUIRE_CORES and not states_cores(job) then
    slurm.log_user("%s", "Say how many cores the job needs, with -n or -c.")
    return slurm.ERROR
  end
  local account = (job.account or job.default_account or ""):lower()
  local limits = limits_of(account)
  local asked = job.partition or ""
  local factor = asked == "sla-prio" and 1 or tonumber(asked:match("^burst(%d)x$") or "")
  if factor and not partitions[asked] then
    local level = limits and limits.levels[factor]
    if not level then
      slurm.log_user("%s", "Account " .. account .. " has no level " .. asked .. "; mybalance lists its levels.")
      return slurm.ERROR
    end
    local partition = PARTITION or partition_for(account, partitions)
    if not partition then
      slurm.log_user("%s", "Account " .. account .. " has no default partition. Name one with -p, and add --qos " .. level.qos .. ".")
      return slurm.ERROR
    end
    job.partition = partition
    job.qos = level.qos
  end
  if limits then warn_if_too_wide(job, account, limits) end
  return slurm.SUCCESS
end

function slurm_job_submit(job, partitions, _)
  local ok, result = pcall(check, job, partitions)
  if ok then return result end
  slurm.log_error("%s", "hpcbudget job_submit: " .. tostring(result))
  return slurm.SUCCESS
end

function slurm_job_modify(_, _, _, _)
  return slurm.SUCCESS
end
