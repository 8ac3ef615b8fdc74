INSERT INTO settings (name, value, notes) VALUES
('hold_items_gone_percent', '5', 'Hold a run if over this share of the Item#s is gone, 0 to 100.'),
('hold_categories_gone_percent', '10', 'Hold a run if over this share of the category ids is gone, 0 to 100.'),
('hold_items_uncategorised_percent', '5', 'Hold a run if over this share of the items lost all categories, 0 to 100.'),
('hold_rows_lost_percent', '20', 'Hold a run if a file lost over this share of its rows, 0 to 100.'),
('hold_above_rows', '10', 'Each of those limits applies only when more than this many rows are concerned.')
ON CONFLICT (name) DO NOTHING;
