"""Works out from the first rows what each column means."""
