import-no-source = --source is empty; say where the export came from
