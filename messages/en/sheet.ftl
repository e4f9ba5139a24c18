sheet-overwrites-list = --output would overwrite the list itself; give another name
