std = "luajit"
max_line_length = 100
-- wrk's interface, and what our scripts pass between its threads.
read_globals = { "wrk", "thread_number" }
globals = { "setup", "init", "request", "response", "done", "outcomes" }
