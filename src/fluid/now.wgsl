var<uniform> clock: Clock;
