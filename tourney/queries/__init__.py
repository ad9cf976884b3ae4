"""Every non-trivial read. These turn rows into the plain values that `scoring` takes."""
