sheet-verdict = verdict
sheet-reason = reason
sheet-not-checked = not checked
sheet-overwrites-list = --output would overwrite the list itself; give another name
sheet-unknown-ending = the name must end in .csv, .xlsx or .jsonl
sheet-no-workbook = cannot make the workbook ({ $cause }); write a .csv instead
