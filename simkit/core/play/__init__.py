"""Playing games on a kernel: batches, playouts, the watchdog and the log's columns."""
