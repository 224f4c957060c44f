// Prefix sums over the lanes of a workgroup. The including shader declares the type Sum.

struct LaneSums {
  before: Sum,
  total: Sum,
}

var<workgroup> team_sums: array<Sum, WORKGROUP_SIZE / TEAM_SIZE>;

// Returns the sum of the earlier lanes of this team, and leaves each team's sum for all to read.
#if SUBGROUPS
fn scan_team(lane: u32, own: Sum) -> Sum {
  let before = subgroupExclusiveAdd(own);
  if (lane % TEAM_SIZE == TEAM_SIZE - 1u) {
    team_sums[lane / TEAM_SIZE] = before + own;
  }
  workgroupBarrier(); // The teams' sums are complete.
  return before;
}
#else
// Each team's row is one longer than the team, so that the rows start in different banks.
var<workgroup> lane_sums: array<Sum, WORKGROUP_SIZE + WORKGROUP_SIZE / TEAM_SIZE>;

fn scan_team(lane: u32, own: Sum) -> Sum {
  lane_sums[lane + lane / TEAM_SIZE] = own;
  workgroupBarrier(); // Each of the first lanes reads a whole team.
  if (lane < WORKGROUP_SIZE / TEAM_SIZE) {
    var running = Sum();
#for member TEAM_SIZE
    let sum = lane_sums[lane * (TEAM_SIZE + 1u) + member];
    lane_sums[lane * (TEAM_SIZE + 1u) + member] = running;
    running += sum;
#end
    team_sums[lane] = running;
  }
  workgroupBarrier(); // The teams' sums are complete.
  return lane_sums[lane + lane / TEAM_SIZE];
}
#end

// Every lane must call this, once.
fn scan_workgroup(lane: u32, own: Sum) -> LaneSums {
  var sums = LaneSums(scan_team(lane, own), Sum());
  var earlier_teams = Sum();
#for team TEAMS
  earlier_teams = select(earlier_teams, sums.total, team == lane / TEAM_SIZE);
  sums.total += team_sums[team];
#end
  sums.before += earlier_teams;
  return sums;
}
