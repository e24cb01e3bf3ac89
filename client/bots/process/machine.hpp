#pragma once

namespace ttt::client {

// How many programs can compute at once here without slowing each other: the cores that we may use, with
// hyperthreads counted once, and no more than a container's quota.
int whole_cores();

}  // namespace ttt::client
