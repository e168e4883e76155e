/* Comes before each file of the checker, and gathers its variables so that a run can reset them. */
#pragma clang section bss = "checker_bss" data = "checker_data"
