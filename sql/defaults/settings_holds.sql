INSERT INTO settings (name, value, notes) VALUES
('hold_items_gone_percent', '5', 'Hold a run if over this share of the Item#s is gone, 0 to 100.'),
('hold_categories_gone_percent', '10', 'Hold a run if over this share of the category ids is gone, 0 to 100.'),
('hold_items_uncategorised_percent', '5', 'Hold a run if over this share of the items lost all categories, 0 to 100.'),
('hold_rows_lost_percent', '20', 'Hold a run if a file lost over this share of its rows, 0 to 100.'),
('hold_field_lost_percent', '5', 'Hold a run if one field is lost on over this share of the items, 0 to 100.'),
('hold_rare_field_lost_percent', '50', 'Hold a run if one field is lost on over this share of the items that had it, 0 to 100.'),
('hold_rare_field_from_percent', '1', 'That limit applies to a field that at least this share of the items had, 0 to 100.'),
('hold_field_changed_percent', '20', 'Hold a run if one field changed on over this share of the items, 0 to 100.'),
('hold_items_changed_percent', '30', 'Hold a run if over this share of the items has any changed or lost field, 0 to 100.'),
('hold_definitions_changed_percent', '10', 'Hold a run if over this share of the attributes or structures is gone, or of those or the categories lost or changed one column, 0 to 100.'),
('hold_item_numbers_changed', '10', 'Hold a run if more than this many Item#s changed, or passed to another item.'),
('hold_items_grown_percent', '50', 'Hold a run if the number of items grew by over this share, 0 or more.'),
('hold_below_best_percent', '10', 'Hold a run if the items, or those with one field, are over this share of the items below their best of 14 days, 0 to 100.'),
('hold_snapshot_shrunk_percent', '10', 'Hold a run if a snapshot''s part was sent again without over this share of its records, 0 to 100.'),
('hold_above_rows', '10', 'Each of those limits applies only when more than this many rows are concerned.')
ON CONFLICT (name) DO NOTHING;
